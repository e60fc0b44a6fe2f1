"""The command line, with the ledger's runner, the file readers and the plots. Only it prints."""
