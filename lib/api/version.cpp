#include "sasbayes.h"

sasbayes_status sasbayes_version(int* major, int* minor, int* patch) {
    if (major != nullptr) {
        *major = SASBAYES_VERSION_MAJOR;
    }
    if (minor != nullptr) {
        *minor = SASBAYES_VERSION_MINOR;
    }
    if (patch != nullptr) {
        *patch = SASBAYES_VERSION_PATCH;
    }
    return SASBAYES_OK;
}
