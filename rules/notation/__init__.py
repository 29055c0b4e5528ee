"""The dice notation of `/roll`."""
