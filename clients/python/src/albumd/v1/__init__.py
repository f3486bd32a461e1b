"""The generated messages and stubs of the gRPC API."""
