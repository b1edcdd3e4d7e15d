# Each folder is one program, which uses only public headers. docs/integration.md lists them.
crumple_add_folders(*)
