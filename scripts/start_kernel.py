# Each kernel runs this as it starts, because start.py names it in PYTHONSTARTUP. The slow imports
# then happen while the student reads a lesson's first paragraph, and not in its first cell.
try:
    import astar_lib.view.painter
    import astar_lib.view.widgets.stepper

    del astar_lib  # A cell that forgets its import should fail here as it would anywhere else.
except ImportError:
    pass  # This kernel belongs to some other environment.
