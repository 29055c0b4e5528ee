"""Results as text and controls. No Discord objects, no SQL."""
