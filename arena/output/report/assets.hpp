#pragma once

#include <string>

// The files of web/, as the build embedded them.
namespace arena::page::assets {

std::string html();
std::string css();
std::string js();

}  // namespace arena::page::assets
