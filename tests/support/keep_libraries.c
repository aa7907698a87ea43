/* Linked into the sanitized game. The GL driver stays loaded, so that LeakSanitizer still sees what
 * its globals hold and can name it in leaks.supp. */
int dlclose(void *library) {
    (void)library;
    return 0;
}
