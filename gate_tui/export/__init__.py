"""Results as reports, JSON and documents."""
