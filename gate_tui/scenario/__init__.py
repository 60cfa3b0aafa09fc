"""From files and options to one validated, frozen Scenario."""
