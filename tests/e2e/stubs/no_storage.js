// A browser that is set to block all site data.
for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
    Object.defineProperty(window, name, {get() {
        throw new DOMException("Access is denied for this document.", "SecurityError");
    }});
}
