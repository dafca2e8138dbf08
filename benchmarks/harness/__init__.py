"""What every subject shares: inputs, processes, the browser and the tables."""
