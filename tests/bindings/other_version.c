/* Stands in for a library of the next major version. */
int sasbayes_version(int* major, int* minor, int* patch) {
    *major = 2;
    *minor = 0;
    *patch = 0;
    return 0;
}
