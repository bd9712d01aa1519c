/** The theme follows the system's, and the button turns it over. */
function themeButton() {
  const { dataset } = document.documentElement;
  const prefersDark = matchMedia('(prefers-color-scheme: dark)');
  const follow = () => (dataset.theme = prefersDark.matches ? 'dark' : 'light');
  prefersDark.addEventListener('change', follow);
  follow();
  return button('Light / dark', () => (dataset.theme = dataset.theme === 'dark' ? 'light' : 'dark'));
}
