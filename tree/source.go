package tree

import "github.com/vuelex/vuelex/lexer/source"

// Range is a span of the source in bytes. Its In method gives the text as
// written, where a node's fields give it decoded.
type Range = source.Range

// Code is the stable name of a kind of diagnostic, such as "missing-end-tag".
type Code = source.Code

// Diagnostic is one error or warning: a Code, the Range of the culprit, and a Message.
type Diagnostic = source.Diagnostic

// ErrorList is the error that comes with the tree of a faulty input. Reach it with errors.As.
type ErrorList = source.ErrorList

// WarningList is the part of a result that holds its Warnings, and the number of OmittedWarnings.
type WarningList = source.WarningList

// Limits bound the work spent on one input. Zero or less stands for the default.
type Limits = source.Limits

// ErrLimit is wrapped by the error for an input that passes one of its Limits.
// No tree comes with it.
var ErrLimit = source.ErrLimit
