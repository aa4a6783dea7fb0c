// Runs before anything else, in syntax that any browser reads. It supplies the little that Streamlit and our boards use
// and that a supported browser may lack, and tells an older one what to do.
(function () {
  var isATablet = /\/join$/.test(location.pathname);

  /** @param {string} code */
  function runs(code) {
    try {
      return Boolean(new Function("return " + code)());
    } catch (error) {
      return !error;
    }
  }

  /** @param {any} owner @param {string} name @param {Function} value */
  function supply(owner, name, value) {
    if (!(name in owner)) Object.defineProperty(owner, name, { value: value, writable: true, configurable: true });
  }

  function refuse() {
    var needs = isATablet ? "iPadOS 15, Chrome 93, Firefox 92" : "Safari 17, Chrome 112, Edge 112, Firefox 128";
    var lines = [
      ["h1", "Ce navigateur est trop ancien pour Préau"],
      ["p", "Mettez-le à jour, ou ouvrez cette même adresse dans un autre navigateur. Il faut au moins : " + needs + "."],
      ["p", isATablet ? "Sinon, joue avec un camarade sur sa tablette." : "Sur un ancien Mac, installez Firefox. Un iPad sous iPadOS 15 ou 16 peut tout de même rejoindre une salle, à l’adresse " + location.host + "/join."],
      ["small", "This browser is too old for Préau. Update it, or open this address in another one: " + needs + " or newer."]
    ];
    var page = document.createElement("div");
    page.id = "too-old";
    page.style.cssText = "position:fixed;top:0;right:0;bottom:0;left:0;z-index:9999999;padding:8%;background:#fcf9f3;color:#2b2a33;font:20px/1.4 sans-serif";
    for (var at = 0; at < lines.length; at++) page.appendChild(document.createElement(lines[at][0])).appendChild(document.createTextNode(lines[at][1]));
    document.documentElement.appendChild(page);
  }

  // What cannot be supplied: for the pages, Streamlit's regular expressions; for a tablet, its syntax and layout.
  var boards = runs("((a) => (a ??= 1))() && CSS.supports('aspect-ratio', '1') && Element.prototype.replaceChildren && WebSocket");
  if (!boards || !(isATablet || runs("new RegExp('', 'v') && Object.hasOwn && structuredClone"))) return void addEventListener("load", refuse);

  var iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  supply(iterators, "toArray", /** @this {Iterable<unknown>} */ function () {
    return Array.from(this);
  });
  supply(Array.prototype, "at", /** @this {unknown[]} @param {number} place */ function (place) {
    return this[place < 0 ? this.length + place : place];
  });
  supply(Promise, "withResolvers", function () {
    /** @type {Record<string, unknown>} */
    var parts = {};
    parts.promise = new Promise(function (resolve, reject) {
      parts.resolve = resolve;
      parts.reject = reject;
    });
    return parts;
  });
  supply(URL, "canParse", /** @param {string} address @param {string} [base] */ function (address, base) {
    try {
      return Boolean(base === undefined ? new URL(address) : new URL(address, base));
    } catch (error) {
      return !error;
    }
  });
  supply(AbortSignal, "any", /** @param {AbortSignal[]} signals */ function (signals) {
    var either = new AbortController();
    signals.forEach(function (signal) {
      var follow = function () {
        either.abort(signal.reason);
      };
      if (signal.aborted) follow();
      signal.addEventListener("abort", follow);
    });
    return either.signal;
  });
})();
