"""Tables, cells, generalized values, hierarchies and samples."""
