// GSL reports errors through one process-wide handler, which aborts by default. The library links
// a private, static GSL, and this hidden definition replaces that copy's gsl_error, so its calls
// only return their status and the host's handler is never read or changed.
#include <gsl/gsl_errno.h>

extern "C" void gsl_error(const char* /*reason*/, const char* /*file*/, int /*line*/,
                          int /*gsl_errno*/) {}

// GSL's CBLAS has a handler of its own, which prints and aborts.
extern "C" void cblas_xerbla(int /*position*/, const char* /*routine*/, const char* /*form*/, ...) {
}
