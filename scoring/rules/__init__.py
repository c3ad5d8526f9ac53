"""A module for each rule set, with its `OPTIONS` and `build(settings)`."""
