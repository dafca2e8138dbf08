"""A module a subject, and a table a module.

A subject has a `TITLE`, the `HEADS` of the columns that name a row, and `PARTS`: functions from the
`Run` to figures. A part that fails loses only the figures that it has not yet given.
"""

NAMES = (
    *("pen", "fixations", "evolution", "screeners", "controls", "readers", "classes", "reports"),
    *("simulate", "store", "lab", "record", "demo", "shared"),
)
