"""What the pages share: state, widgets, charts and background jobs."""
