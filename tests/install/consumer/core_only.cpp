// C++ that links the core library alone, as a program with its own HDF5 would.
#include <sasbayes.h>

int main() {
    int major = 0;
    sasbayes_version(&major, nullptr, nullptr);
    return major == SASBAYES_VERSION_MAJOR ? 0 : 1;
}
