"""Results as pictures: HTML fragments, and Plotly figures for research."""

from neurodx_core.sketches import palette

__all__ = ["palette"]
