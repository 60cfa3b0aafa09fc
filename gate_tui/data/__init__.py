"""The samples: from gates, tables, files and generators."""
