// Package global knows the names of JavaScript that a template may use.
package global

import "github.com/vuelex/vuelex/internal/base/jstext"

var inEither = jstext.NewWords(`Array BigInt Boolean Date Error Infinity Intl JSON Map Math NaN Number Object RegExp Set String Symbol
	console decodeURI decodeURIComponent encodeURI encodeURIComponent isFinite isNaN parseFloat parseInt require undefined`)

// InEither reports whether Allowed holds in Vue 2 or in Vue 3.
func InEither(name string) bool { return inEither.Has(name) }

// Allowed reports whether Vue lets a template reach the JavaScript global of that name.
func Allowed(name string, vue2 bool) bool {
	switch {
	case !InEither(name):
		return false
	case vue2:
		return name != "Error" && name != "Symbol" && name != "console"
	}
	return name != "require"
}
