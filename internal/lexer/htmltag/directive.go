package htmltag

// IsBuiltInDirective reports whether Vue 3 has a directive of that name, which lacks its "v-".
func IsBuiltInDirective(name string) bool {
	switch name {
	case "bind", "cloak", "else", "else-if", "for", "html", "if", "memo", "model", "on", "once", "pre", "show", "slot", "text":
		return true
	}
	return false
}
