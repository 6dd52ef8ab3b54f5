// Two tabs on one notebook would save over each other. So the second waits for the first to close.
export async function waitForOtherTabs() {
  if (!navigator.locks) return; // a site without HTTPS has none
  const notice = document.createElement("p");
  notice.style = "margin: 3em; font: 20px system-ui";
  notice.textContent =
    "This notebook is open in another tab. Work there, or close that tab to go on here.";
  const timer = setTimeout(() => document.body.prepend(notice), 500);
  const name = location.pathname + new URLSearchParams(location.search).get("path");
  await new Promise((goOn) => {
    navigator.locks.request(name, () => {
      goOn();
      return new Promise(() => {}); // the lock is held until this tab closes
    });
  });
  clearTimeout(timer);
  notice.remove();
}
