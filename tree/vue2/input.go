package vue2

// branchOnType returns, for an <input v-model> whose type is bound, a v-if
// chain with a copy for each way in which v-model can work. Otherwise it
// returns el. The result's attributes are left in b.roles.
func (b *builder) branchOnType(el *Element) *Element {
	if b.roles.value(roleModel) == "" {
		return el
	}
	var kind string
	if b.roles.isBound(roleType) {
		kind, _ = b.takeBound(roleType)
	}
	if object := b.roles.value(roleBindObject); kind == "" && object != "" && b.roles.value(roleType) == "" {
		kind = b.joined("(", object, ").type")
	}
	if kind == "" {
		return el
	}

	condition := b.roles.take(roleIf).value()
	isElse := b.roles.take(roleElse) != nil
	elseIf := b.roles.take(roleElseIf).value()
	guard := ""
	if condition != "" {
		guard = b.joined("&&(", condition, ")")
	}
	head := b.typeBranch(el, "type", "checkbox", true)
	radio := b.typeBranch(el, "type", "radio", false)
	other := b.typeBranch(el, ":type", kind, false)
	head.Branches = []Branch{
		{b.joined("(", kind, ")==='checkbox'", guard), head},
		{b.joined("(", kind, ")==='radio'", guard), radio},
		{condition, other},
	}
	if head.Else = isElse; !isElse {
		head.ElseIf = elseIf
	}
	b.roles.load(head.Attrs)
	return head
}

// typeBranch returns a finished copy of el with one more attribute. Only the head of the chain has its v-for.
func (b *builder) typeBranch(el *Element, name, value string, isHead bool) *Element {
	branch := &Element{Range: el.Range, Origin: TypeBranch, Tag: el.Tag, Parent: el.Parent}
	attrs := append(make([]Attribute, 0, len(el.Attrs)+1), el.Attrs...)
	for i := range attrs {
		attrs[i].Overridden = attrs[i].Consumed // Vue's copy lacks those
	}
	b.setAttrs(branch, attrs)
	if isHead {
		b.readLoop(branch)
	} else {
		b.roles.take(roleFor)
	}
	for i := range attrs {
		if a := &attrs[i]; a.Name == name || a.role == roleFor && !isHead {
			a.Overridden = true
		}
	}
	branch.Attrs = append(branch.Attrs, Attribute{Range: Range{Start: el.End, End: el.End}, Name: name, Value: value, role: roleOf(name)})
	b.roles.load(branch.Attrs)
	b.interpret(branch)
	return branch
}
