export const PROSE = 'The quick brown fox jumps over the lazy dog, and then it runs a long way home through the wood.';
export const IMAGE = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" width="10" height="10" preserveAspectRatio="none" viewBox="0 0 1 1"><path d="M0 0h1v1H0z" fill="#79b"/></svg>')}`;
export const CLEAR_IMAGE = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" width="10" height="10"/>')}`;
const CARD = 'background:#dde;border:1px solid #889;padding:10px';

export const page = (body) => `<!doctype html><body style="margin:0;padding:20px;font:16px/1.4 sans-serif">${body}`;
const times = (amount, make) => Array.from({ length: amount }, (_, index) => make(index)).join('');
export const links = (amount, width, style = '') =>
  times(amount, (index) => `<a href="#" style="display:inline-block;width:${width}px;${style}">Link ${index}</a>`);
const slides = times(
  3,
  (index) => `<div style="flex:none;width:250px;height:90px;${CARD}">Slide ${index} ${PROSE}</div>`,
);

/** At 400 px, each has one fault: its rule, an element that it names, and the page. */
export const FAULTS = {
  'text printed over text': [
    'collision',
    '#a',
    `<h1 style="margin:0">Acme Ltd</h1><nav id="a" style="position:absolute;top:32px;left:90px">Home Shop</nav>`,
  ],
  'a box over the end of a line': [
    'collision',
    '#a',
    `<p style="margin:0">Your order has been sent</p><div id="a" style="position:absolute;top:15px;left:120px;width:150px;height:60px;background:#c33"></div>`,
  ],
  'a button over a field': [
    'collision',
    '#a',
    `<input style="width:200px"><button id="a" style="margin-left:-30px">Search the shop</button>`,
  ],
  'text that overruns an unpainted column': [
    'collision',
    '#a',
    `<div style="display:flex"><div id="a" style="width:60px;flex:none;white-space:nowrap">Accommodation and travel</div><div>Twelve nights in all</div></div>`,
  ],
  'a wrapped heading with one line of height': [
    'collision',
    '#a',
    `<h1 id="a" style="line-height:12px;width:200px">Welcome to our little shop</h1>`,
  ],
  'a collision far down a scrolling box': [
    'collision',
    '#a',
    `<div style="height:100px;overflow:auto"><div style="height:900px"></div><p style="margin:0">First of the lines</p><p id="a" style="margin:-20px 0 0">Second goes here</p></div>`,
  ],
  'a collision in a shadow root': [
    'collision',
    '#a',
    `<div><template shadowrootmode="open"><p style="margin:0">First of the lines</p><p id="a" style="margin:-20px 0 0">Second goes here</p></template></div>`,
  ],
  'text below a box of fixed height': [
    'spill',
    '#a',
    `<div id="a" style="${CARD};width:200px;height:30px">${PROSE}</div>`,
  ],
  'white text that leaves its dark button': [
    'spill',
    '#a',
    `<a id="a" href="#" style="display:block;width:70px;background:#224;color:#fff;white-space:nowrap">Add to the basket</a>`,
  ],
  'an image wider than its card, below the fold': [
    'spill',
    '#a',
    `<div style="margin-top:2000px;${CARD};width:150px"><img id="a" src="${IMAGE}" width="220" height="50"></div>`,
  ],
  'the same spill in every card': [
    'spill',
    '.card',
    times(
      6,
      (index) => `<div class="card c${index}" style="${CARD};width:80px;margin:4px"><b>Unbreakablewords</b></div>`,
    ),
  ],
  'a label sliced by its box': [
    'cut-off',
    '#a',
    `<div id="a" style="width:90px;overflow:hidden;white-space:nowrap">Total of all the orders</div>`,
  ],
  'the last lines of a paragraph': [
    'cut-off',
    '#a',
    `<div id="a" style="width:200px;height:45px;overflow:hidden"><p style="margin:0">${PROSE}</p></div>`,
  ],
  'a button sliced by a panel': [
    'cut-off',
    '#a',
    `<div style="width:200px;overflow:hidden"><button id="a" style="margin-left:160px;width:90px">Pay now</button></div>`,
  ],
  'a wide table': [
    'off-screen',
    '#a',
    `<table id="a" style="width:600px;background:#eee">${times(5, () => '<tr><td>Name<td style="text-align:right">Total')}</table>`,
  ],
  'a wide line with no scrollbar': [
    'off-screen',
    '#a',
    `<style>html{overflow-x:hidden}</style><p id="a" style="white-space:nowrap">${PROSE}</p>`,
  ],
  'a wide line in a wrapper that clips the page': [
    'off-screen',
    '#a',
    `<div style="margin:-20px;min-height:100vh;overflow-x:hidden"><p id="a" style="white-space:nowrap">${PROSE}</p></div>`,
  ],
  'a wide line in the pane that scrolls an app': [
    'off-screen',
    '#a',
    `<main style="position:absolute;inset:0;overflow-y:auto"><p id="a" style="white-space:nowrap">${PROSE}</p></main>`,
  ],
  'text past the left side': ['off-screen', '#a', `<p id="a" style="margin-left:-60px">Welcome to the shop</p>`],
  'a wide line in a right-to-left page': [
    'off-screen',
    '#a',
    `<style>html{direction:rtl}</style><p id="a" style="white-space:nowrap">${PROSE}</p>`,
  ],
  'a table that spills and leaves the screen': [
    'off-screen',
    '#a',
    `<div style="${CARD}"><table id="a" style="width:600px;background:#fff"><tr><td>Name<td style="text-align:right">Total</table></div>`,
  ],
  'the last link of a menu': ['stray-wrap', '#a', `<nav id="a">${links(5, 80)}</nav>`],
  'the last floated tab': ['stray-wrap', '#a', `<div id="a" role="tablist">${links(5, 80, 'float:left')}</div>`],
  'the last button of a flex toolbar': [
    'stray-wrap',
    '#a',
    `<div id="a" class="toolbar" style="display:flex;flex-wrap:wrap">${times(4, () => '<button style="width:110px">Do it</button>')}</div>`,
  ],
};

/** At 400 px, geometry has something to say of each, and the author meant it or no reader sees it. */
export const MEANT = {
  'an open menu': `<div style="position:relative"><button>Account</button><ul style="position:absolute;top:100%;margin:0;width:90px;background:#fff"><li>Profile<li>Sign out</ul></div><p style="margin:0">${PROSE}</p>`,
  'a dialog': `<p>${PROSE}</p><dialog style="margin-top:30px">Delete it?</dialog><script>document.querySelector('dialog').showModal()</script>`,
  'a badge on a button': `<button style="position:relative">Inbox<span style="position:absolute;top:-8px;right:-8px;padding:0 5px;border-radius:9px;background:red;color:#fff">3</span></button>`,
  'text over an image': `<div style="position:relative"><img src="${IMAGE}" width="200" height="100"><h2 style="position:absolute;top:10px;left:100px">A long summer sale</h2></div>`,
  'a sticky bar over scrolled text': `<header style="position:sticky;top:0;height:40px;background:#eee">Acme</header>${times(40, () => `<p>${PROSE}</p>`)}<script>scrollTo(0, 300)</script>`,
  'a cookie bar': `${times(20, () => `<p>${PROSE}</p>`)}<div style="position:fixed;inset:auto 0 0;height:70px;background:#222;color:#fff">We use cookies</div>`,
  'a carousel': `<div style="overflow:hidden"><div style="display:flex;transform:translateX(-100px)">${slides}</div></div>`,
  'a closed drawer': `<p>Shop</p><aside style="position:fixed;top:0;right:0;width:200px;height:100%;transform:translateX(100%);background:#eee">${links(3, 150)}</aside>`,
  'a collapsed menu': `<p>Shop</p><nav style="max-height:0;overflow:hidden">${links(5, 80)}</nav>`,
  'a table that scrolls': `<div style="overflow-x:auto;${CARD}"><table style="width:900px"><tr><td>${PROSE}<td>Total</table></div>`,
  'an ellipsis': `<p style="width:120px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis"><a href="#">${PROSE}</a></p>`,
  'a line clamp': `<p style="width:120px;overflow:hidden;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2">${PROSE}</p>`,
  'a teaser with its button': `<div style="width:200px;height:50px;overflow:hidden">${PROSE}</div><button>Read more</button>`,
  'text for screen readers': `<p><span style="position:absolute;width:1px;height:1px;overflow:hidden;white-space:nowrap">Skip it all</span><span style="position:absolute;clip:rect(0 0 0 0)">Nor this</span><a href="#" style="position:absolute;left:-9999px">Skip</a>Shop</p>`,
  'a logo that replaces its text': `<h1 style="width:90px;background:url('${IMAGE}');text-indent:-9999px">Acme</h1>`,
  'a grid of cards': `<div class="footer" style="display:flex;flex-wrap:wrap">${times(3, () => '<div style="width:150px;height:90px;margin:4px;background:#dde">Card</div>')}</div>`,
  'a list of tags': `<footer><div class="tags">${links(5, 80)}</div></footer>`,
  'a pile of avatars': `<div style="display:flex;padding:20px">${times(3, () => '<b style="width:40px;line-height:40px;text-align:center;margin-left:-18px;border-radius:50%;background:#79b">AB</b>')}</div>`,
  'a box above a backdrop': `<p>${PROSE}</p><div style="position:fixed;inset:0;background:#0004"></div><div style="position:absolute;top:10px;left:60px;padding:20px;background:#fff">Delete it?</div>`,
  'a faint hairline past a card': `<div style="${CARD};width:150px"><div style="width:170px;height:40px;border-right:1px solid #f4f4f4"></div></div>`,
  'a line of facts': `<header style="display:flex;flex-wrap:wrap">${times(4, () => '<span style="width:110px">2 min ago</span>')}</header>`,
  'a group of controls that wraps whole': `<div class="toolbar" style="display:flex;flex-wrap:wrap">${times(3, () => `<div>${links(2, 80)}</div>`)}</div>`,
  'links in a sentence': `<footer>See ${links(4, 80)} and <a href="#">the rest of them</a></footer>`,
  'a button inside a field': `<div style="position:relative;width:200px"><input style="width:100%;height:30px"><button style="position:absolute;top:6px;right:0">Search</button></div>`,
  'a group of buttons': times(3, () => '<button style="margin-left:-1px;border:1px solid #333">Day</button>'),
  'boxes that overlap where neither has ink': `<p style="margin:0">Your order has been sent</p><img src="${CLEAR_IMAGE}" style="position:absolute;top:15px;left:120px;width:150px;height:60px">`,
  'a watermark': `<p style="margin:0">Your order has been sent</p><p style="margin:-22px 0 0;color:#f4f4f4">Draft draft draft</p>`,
  'a spill from a box that nobody can see': `<div style="background:#dde;height:30px;width:200px">${PROSE}</div><div style="background:#dde;height:200px"></div>`,
  'the clear margin of an image past its card': `<div style="${CARD};width:150px"><img src="${CLEAR_IMAGE}" width="220" height="50"></div>`,
  'a cut that is itself covered': `<div style="width:90px;overflow:hidden;white-space:nowrap">Total of all the orders</div><div class="overlay" style="position:fixed;inset:0;background:#fff">Loading</div>`,
};
