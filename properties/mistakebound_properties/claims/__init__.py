"""A test for each claim. `mistakebound_properties.catalogue` lists them for the ledger."""
