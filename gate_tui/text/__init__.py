"""Lines of styled text, and what a terminal can show. Nothing here is about perceptrons."""
