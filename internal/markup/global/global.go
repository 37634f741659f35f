// Package global knows the names of JavaScript that a template may use.
package global

// Allowed reports whether Vue lets a template reach the JavaScript global of that name.
func Allowed(name string, vue2 bool) bool {
	switch name {
	case "Array", "BigInt", "Boolean", "Date", "Infinity", "Intl", "JSON", "Map", "Math", "NaN", "Number", "Object", "RegExp", "Set",
		"String", "decodeURI", "decodeURIComponent", "encodeURI", "encodeURIComponent", "isFinite", "isNaN", "parseFloat",
		"parseInt", "undefined":
		return true
	case "Error", "Symbol", "console":
		return !vue2
	case "require":
		return vue2
	}
	return false
}
