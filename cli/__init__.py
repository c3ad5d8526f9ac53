"""The `tilesight` command. Internal: the contract is its flags and output."""
