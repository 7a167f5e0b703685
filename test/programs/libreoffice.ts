import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

// The last has Chinese characters, which some passages use.
const PACKAGES = ['libreoffice-writer', 'hyphen-no', 'fonts-dejavu-core', 'fonts-wqy-microhei'];
const INSTALLED = ['/usr/bin/lowriter', '/usr/share/hyphen/hyph_nb_NO.dic', '/usr/share/fonts/truetype/wqy'];

function install() {
  if (INSTALLED.every(existsSync)) return;
  execFileSync('apt-get', ['update', '-qq']);
  execFileSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...PACKAGES], { stdio: 'ignore' });
}

const escaped = (text) => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** A text document in bokmål with hyphenation turned on, a running header, and a page number in the footer. */
function flatDocument(paragraphs) {
  const spaces = Object.entries({ office: 'office', style: 'style', text: 'text', fo: 'xsl-fo-compatible' })
    .map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
    .join(' ');
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${spaces} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles><style:style style:name="Body" style:family="paragraph">
<style:paragraph-properties fo:text-align="justify" fo:margin-bottom="0.3cm"/>
<style:text-properties fo:language="nb" fo:country="NO" fo:hyphenate="true" fo:font-size="11pt"
 fo:hyphenation-remain-char-count="2" fo:hyphenation-push-char-count="2"/></style:style></office:styles>
<office:automatic-styles><style:page-layout style:name="A4">
<style:page-layout-properties fo:page-width="21cm" fo:page-height="29.7cm" fo:margin="2.5cm"/>
</style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="A4">
<style:header><text:p>Utdrag fra et leksikon</text:p></style:header>
<style:footer><text:p>Side <text:page-number/></text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>
${paragraphs.map((text) => `<text:p text:style-name="Body">${escaped(text)}</text:p>`).join('\n')}
</office:text></office:body></office:document>`;
}

/** The bytes that LibreOffice saves. `format` is as for its `--convert-to`. */
export function savedAs(folder, paragraphs, format) {
  install();
  writeFileSync(join(folder, 'text.fodt'), flatDocument(paragraphs));
  const profile = `-env:UserInstallation=file://${join(folder, 'profile')}`;
  execFileSync('soffice', [profile, '--headless', '--convert-to', format, 'text.fodt'], {
    cwd: folder,
    stdio: 'ignore',
  });
  return readFileSync(join(folder, `text.${format.split(':')[0]}`));
}
