# Run with -P: writes OUTPUT, a C file with one digest of the files in the list FILES and the text
# VERSIONS. Import records hold it, so a changed importer never meets an artifact of the old one.
set(digests "${VERSIONS}")
foreach(file IN LISTS FILES)
  file(SHA256 "${file}" digest)
  string(APPEND digests "${digest}")
endforeach()
string(SHA256 digest "${digests}")
file(WRITE "${OUTPUT}" "const char import_code_digest[] = \"${digest}\";\n")
