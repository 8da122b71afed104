// The deck's requests to the server.
const token = document.getElementById("deciding").elements.csrfmiddlewaretoken.value;

/** The server understood the request and said no, so sending it again will not help. */
export class Refusal extends Error {}

async function ask(address, options) {
  const response = await fetch(address, { headers: { "X-Requested-With": "fetch" }, ...options }).catch(() => {
    throw new Error("The server cannot be reached. Try again.");
  });
  if (response.redirected || response.status === 403) throw new Error("Reload, and sign in again.");
  if (response.ok) return response;
  if (response.status === 404) throw new Refusal("That Point is no longer in the store.");
  const { message = "The server failed." } = await response.json().catch(() => ({}));
  throw [400, 409].includes(response.status) ? new Refusal(message) : new Error(message);
}

/** Post the fields, and return the server's message. */
export async function send(address, fields) {
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: token });
  const response = await ask(address, { method: "POST", body, keepalive: true });
  return (await response.json()).message;
}

export const parseCard = (html) => new DOMParser().parseFromString(html, "text/html").getElementById("card");

export const fetchCard = async (address) => parseCard(await (await ask(address)).text());
