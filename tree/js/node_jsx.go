//nolint:revive // the prefix is JSX, and not the name of the package
package js

// JSXElement is an element, or a fragment if it has no name.
type JSXElement struct {
	Range
	Name       Expr   // an *Ident, which may have hyphens and a colon; a *Member for a.b; or nil
	TypeArgs   *Type  // or nil
	Attributes []Expr // each a *JSXAttribute, or a *Spread whose range includes the braces
	Children   []Expr // each a *JSXText, a *JSXExpr or a *JSXElement
	Open       Range  // the start tag
	Close      Range  // the end tag; empty, at the end of Open, if the element closes itself
}

// JSXAttribute is "Name=Value".
type JSXAttribute struct {
	Range
	Name  *Ident
	Value Expr // a *JSXText with its quotes, a *JSXExpr, a *JSXElement, or nil
}

// JSXText is text between tags, or an attribute's value in quotes.
type JSXText struct {
	Range
	Raw string // with its character references as they are written
}

// JSXExpr is code in braces.
type JSXExpr struct {
	Range
	X Expr // nil if the braces are empty; a *Spread for "{...children}"
}
