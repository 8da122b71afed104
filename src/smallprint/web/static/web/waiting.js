// Say that a slow form is under way, and refuse oversized files before they are sent.
for (const form of document.querySelectorAll("form[data-waiting]")) {
  const button = form.querySelector("button");
  const label = button.textContent;
  const setBusy = (busy) => {
    button.disabled = busy;
    button.textContent = busy ? form.dataset.waiting : label;
  };
  form.addEventListener("submit", () => setBusy(true));
  addEventListener("pageshow", () => setBusy(false));
}

for (const input of document.querySelectorAll("input[data-most-bytes]")) {
  input.addEventListener("change", () => {
    const bytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
    input.setCustomValidity(bytes > input.dataset.mostBytes ? "These files are too large." : "");
  });
}
