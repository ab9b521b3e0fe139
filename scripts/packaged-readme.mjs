/**
 * The README for the editor's Extensions view, which resolves no relative address. The project has no public address to
 * put in their place, so such an image is left out and such a link becomes its text and its path in the vsix.
 */
export function packagedReadme(markdown) {
  return markdown
    .replace(/!\[[^\]]*\]\((?!https:)[^)]*\)\n{0,2}/g, '')
    .replace(/\[([^\]]*)\]\((?!https?:|#)([^)#]*)[^)]*\)/g, '$1 (`$2`)');
}
