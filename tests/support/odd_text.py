"""Headers and labels that could be taken for formulas, dates, markup, terms or commands."""

ODD_TEXTS = (
    *("売上高", "الدخل", "😀 mood", "Zoe\u0308 n\u0303\u0301", "=1+1", "@x", "10-59", "1/2"),
    *("[bold]", "<b>", "R&D", "$(x)", '"Big" one', "Kim's", "Smith, J", "a; b", "a*b", "m^2"),
    *("ratio: 2", "log(x)", "ln(z)", "tab\there", "two\nlines", "a) b", "(", "y ~ z", "x+z"),
    *("_x0041_", "{0}", "%00065", "back\\slash", "m²", "a=b", "-x"),
)
