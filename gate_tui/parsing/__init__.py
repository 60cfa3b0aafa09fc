"""Values as people write them, turned into typed ones."""
