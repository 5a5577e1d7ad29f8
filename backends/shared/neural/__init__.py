"""What the character networks share at inference."""
