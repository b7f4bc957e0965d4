/** What `--out` receives from `check` and `diff`, and from `tune`. */
export const reportFiles = ['report.json', 'report.md', 'report.html', 'junit.xml'] as const;
export const tuneFiles = ['tune.json', 'tune.md', 'tune.html', 'tune.patch', 'tune-notes.md'] as const;
