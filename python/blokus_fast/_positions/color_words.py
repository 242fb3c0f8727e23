"""What people call the colours."""

from blokus_fast.variants import Color

COLOR_WORDS = {
    **{str(color): color for color in Color},
    **dict.fromkeys(("black", "purple", "violet"), Color.BLUE),
    **dict.fromkeys(("white", "orange"), Color.YELLOW),
}
ANY_COLOR = "|".join(COLOR_WORDS)
