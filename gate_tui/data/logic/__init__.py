"""Gates, Boolean expressions, circuits, and the tables that logic tools export."""
