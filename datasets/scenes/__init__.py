"""The scene renderer: pictures of tables, with exact truth down to the groups."""
