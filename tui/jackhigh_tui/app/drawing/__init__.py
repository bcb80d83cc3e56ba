"""From a neutral scene to terminal cells. Nothing here knows about widgets."""
