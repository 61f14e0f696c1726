// Plain http has no navigator.storage. This one notes that it was asked to keep the site's data.
Object.defineProperty(navigator, "storage", {value: {async persist() {
    return window.askedToPersist = true;
}}});
