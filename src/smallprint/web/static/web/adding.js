// Offer the store's services as a name is typed, and then that service's documents.
const PAUSE = 150; // Milliseconds without typing.
const form = document.getElementById("adding");
let timer, request;

async function suggest() {
  request?.abort();
  request = new AbortController();
  const address = `${form.dataset.suggestions}?${new URLSearchParams({ name: form.elements.name.value })}`;
  // The form works without suggestions, as it must once the sign-in has expired.
  const answer = await fetch(address, { signal: request.signal })
    .then((response) => response.json())
    .catch(() => null);
  if (!answer) return;
  form.querySelector("datalist").replaceChildren(...answer.services.map((name) => new Option(name)));
  for (const select of form.querySelectorAll("select")) {
    const chosen = select.value;
    const options = answer.versions.map(([id, label]) => new Option(label, id, false, id === chosen));
    select.querySelector("optgroup").replaceChildren(...options);
    select.querySelector("optgroup").hidden = !options.length;
  }
}

for (const event of ["input", "focus"]) {
  form.elements.name.addEventListener(event, () => {
    clearTimeout(timer);
    timer = setTimeout(suggest, PAUSE);
  });
}
