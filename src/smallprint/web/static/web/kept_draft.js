// Keep a draft in the browser. Each tab has its own, and a new tab starts from the latest.
const KEY = "draft";

// Storage throws when the visitor has blocked it, and when it is full.

export function kept() {
  try {
    return sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

/** Return whether the text could be kept. */
export function keep(text) {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, text);
    return true;
  } catch {
    return false;
  }
}
