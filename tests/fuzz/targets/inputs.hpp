// Handling a fuzzer's bytes.
#pragma once

#include "fuzz/targets/target.hpp"

namespace crumple::test {

// Throws unless it holds.
void promise(bool holds, const char* what);

bool starts_with(FuzzInput input, std::string_view signature);
Bytes joined(FuzzInput first, FuzzInput second);

// With a right size and checksum, and a right checksum for each file within it, so that only the reader's own checks
// stand in the way.
Bytes resealed(FuzzInput file);

// For readers that take only a path. It lies in a folder of its own until the program ends.
std::filesystem::path as_file(FuzzInput content, const std::string& name);

void change_binary_number(Bytes& input, Random& random);
void change_written_number(Bytes& input, Random& random);

} // namespace crumple::test
