# cmake -DFILES=a;b -DOUT=file.cpp -P embed.cmake
# Writes bf::built_in_file, which gives the bytes of each of FILES by its name.
set(text "#include \"engine/shipped.h\"\n\n")
string(APPEND text "std::string_view bf::built_in_file([[maybe_unused]] std::string_view name) {\n")
foreach(path IN LISTS FILES)
  get_filename_component(name "${path}" NAME_WE)
  file(SIZE "${path}" size)
  file(READ "${path}" digits HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${digits}")
  string(APPEND text "if (name == \"${name}\") return {\"${bytes}\", ${size}};\n")
endforeach()
file(WRITE "${OUT}" "${text}return {};\n}\n")
