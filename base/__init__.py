"""What every folder shares: errors, messages, and the reading of what people type and save."""
