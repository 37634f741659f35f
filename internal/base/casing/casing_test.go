package casing

import "testing"

func TestSpellings(t *testing.T) {
	for _, c := range []struct{ name, camel, pascal, kebab string }{
		{"", "", "", ""},
		{"foo-bar", "fooBar", "FooBar", "foo-bar"},
		{"FooBar", "FooBar", "FooBar", "foo-bar"},
		{"a--b-1-", "a-B1-", "A-B1-", "a--b-1-"},
		{"été-à", "été-à", "Été-à", "été-à"},
		{"a:URL", "a:URL", "A:URL", "a:u-r-l"},
	} {
		if camel, pascal, kebab := Camel(c.name), Pascal(c.name), Kebab(c.name); camel != c.camel || pascal != c.pascal || kebab != c.kebab {
			t.Errorf("%q gives %q, %q and %q, want %q, %q and %q", c.name, camel, pascal, kebab, c.camel, c.pascal, c.kebab)
		}
	}
}
