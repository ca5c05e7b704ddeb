package model

import "iter"

// Log is what parse found in the input.
type Log struct {
	Files []*File
	// Notes say what was skipped or repaired.
	Notes []string
	// Incomplete is set when part of the input could not be read.
	Incomplete bool
	// Types are all the types of entity that the parsers know.
	Types []*Type
	// Observations yields each engine's observations in the order of logging.
	// It can be ranged over more than once.
	Observations iter.Seq[Observation]
}

// Observation is one fact that one record states about one subject.
type Observation struct {
	At
	Subject Ref
	Fact    Fact
}

// Kind is what users call a type of entity: dag, vertex, task and so on.
type Kind string

// Kinds that mean the same in every engine, and by which engines are joined.
const (
	KindContainer Kind = "container"
	KindNode      Kind = "node"
)

// Title returns the kind as it is written in a sentence.
func (k Kind) Title() string {
	if k == "dag" {
		return "DAG"
	}
	return string(k)
}

// Type describes the entities that run one machine. Types compare by address.
type Type struct {
	System  System
	Kind    Kind
	Machine string // its name in the engine's [Table]
	// Package is the Java package of the machine's class, by which a stack
	// trace gives the type away.
	Package string
	// Job marks a unit that someone submitted, when it has no parent.
	Job bool
	// Distinct marks a type whose runs are different work under a reused id, as
	// after a reset counter, not one job taken up again.
	Distinct bool
	// Attempt marks one try at its parent's work: a later sibling retries it.
	Attempt bool
	// Numerous marks entities that views for people count instead of listing,
	// unless something went wrong with them.
	Numerous bool
	// Prominent marks numerous entities that are a log's main story, so that views
	// also list those that took longest, which in a short log is all.
	Prominent bool
	// Numbered marks entities that people know by their short id as well as by name.
	Numbered bool
	// Settled marks a type whose parser gives each change once, so that derived
	// steps may stand between logged ones.
	Settled bool
	// Lasting marks entities that serve jobs and outlive them, such as nodes:
	// they are never unfinished, and their faults explain no job's outcome.
	Lasting bool
	// Tolerant marks a machine that drops an event which it refuses and goes on,
	// so that the refusal fails nothing.
	Tolerant bool
	// Restarts marks a root that starts its failed parts again, as often as it
	// likes. No failure dooms it until a [Blame] says so, and only success or a
	// [TopicRecovered] note makes one good. It may also begin anew after an end.
	Restarts bool
	// Patchy marks a type whose lines name no entity, so that one entity's steps
	// can have holes although the log is whole.
	Patchy bool
	// Informal marks a type whose states are amlog's summary: the engine has no
	// such machine, so no log level would show its transitions.
	Informal bool
	// UsualSteps is how many steps one usually takes, if more than a start and an end.
	UsualSteps int
	// Side tells the type from another of its kind, as in "on TaskManagers".
	Side string
	// Abridge shortens a name for people. It may be nil.
	Abridge func(name string) string
	// ParentOf returns the parent that an id implies. It is nil where ids imply
	// none; a [ChildOf] fact can then name it.
	ParentOf func(id string) Ref
	// Label returns a short name for an id, such as "task 2". It may be nil.
	Label func(id string) string
}

// Ref names an entity. The ID is empty when a record names none, and the Type
// is nil when not even the machine is known.
type Ref struct {
	Type *Type
	ID   string
	// Run tells apart entities that reuse an id. It counts from 1; 0 reads as 1.
	Run int
}

// Fact is one of the types below. Facts may be shared between observations, so
// none is changed once made.
type Fact interface{ fact() }

// Hint is embedded by an engine's private facts, which never leave its parser.
type Hint struct{}

// Basis says how a step is known.
type Basis string

// The bases of steps.
const (
	Logged  Basis = "logged"  // a line states the transition
	Derived Basis = "derived" // another record implies it
)

// Move is a change of state. From and Event are empty where the log omits them.
type Move struct {
	From, To, Event string
	Basis           Basis
	// Echo marks an end state that a later record retells, as diagnostics do.
	// It counts only if the log shows no end of its own.
	Echo bool
}

// Name is the name that people know the subject by.
type Name string

// ChildOf names the subject's parent.
type ChildOf Ref

// Place is where the subject ran. Either field may be empty.
type Place struct{ Host, Container string }

// Attr is a property of the subject. A later value replaces an earlier one.
type Attr struct{ Key, Value string }

// Keys of attributes that mean the same in every engine.
const (
	AttrQueryID     = "query_id"
	AttrUser        = "user"
	AttrApplication = "application" // the YARN application that ran a job
	AttrQueue       = "queue"
	AttrCapacity    = "capacity"       // the size of the cluster in which the subject waits
	AttrChildren    = "children"       // how many children the subject plans to run
	AttrSources     = "sources"        // how many siblings feed the subject
	AttrParallelism = "parallelism"    // how many instances of the subject run side by side
	AttrSavepoint   = "from_savepoint" // the saved state that a job was started from
	AttrManager     = "manager"        // the plugin that schedules the subject's children
)

// Note is a moment in the subject's life that is no change of state.
type Note struct{ Topic, Text string }

// Topics of notes that the checks read.
const (
	TopicSignalled    = "signalled"     // the job's master was told to stop
	TopicHeadroom     = "headroom"      // what the cluster had free for the job
	TopicProgress     = "progress"      // the last sign that running work moved on
	TopicCutOff       = "cut-off"       // the job's master could not reach the cluster manager
	TopicHeldBack     = "held-back"     // its queue would not start it beside the others
	TopicShunned      = "shunned"       // the node was blacklisted or lost
	TopicInitialized  = "initialized"   // recorded for recovery
	TopicConfigured   = "configured"    // its manager will not reshape it again; recorded for recovery
	TopicRecovered    = "recovered"     // the failures so far, its own and its descendants', were made good
	TopicRestored     = "restored"      // the job took up saved state
	TopicStateDropped = "state dropped" // it left part of that state behind
	TopicRescaled     = "rescaled"      // the subject went on at another parallelism
	TopicKeyGroups    = "key groups"    // the ranges of keyed state that a restore read
	TopicResumed      = "resumed"       // a restarted master took it up where it was
	TopicBlamed       = "blamed"        // another entity could not use its output
)

// Feeds names a sibling that consumes the subject's output.
type Feeds Ref

// Blame says that the subject failed because another entity did.
type Blame struct {
	// Culprit may be zero when the engine only gives its reason.
	Culprit Ref
	Reason  string // the engine's word for it, such as OWN_TASK_FAILURE
}

// Outcome is the verdict on a subject whose last state does not give it.
type Outcome struct {
	State string
	Role  Role
}

// Version is the build of the engine that wrote the file's group. It has no subject.
type Version struct {
	System System
	Build  string
}

// Failure is something that went wrong with the subject. With no subject, it
// is an error that the file's container printed.
type Failure struct {
	// Text is the innermost cause alone.
	Text string
	// Chain holds every exception line, from the outside in.
	Chain []string
	// Frame is the innermost cause's first frame outside the JDK.
	Frame string
	// Trace is the text as logged.
	Trace string
	// Phase says what was running, such as "input initializer"; empty for the
	// subject's ordinary work.
	Phase string
	// Container is set when the text is the diagnostics of that container's exit.
	Container string
	// Vague marks a text that reports a failure without its cause.
	Vague bool
	// Requested marks a kill that a user asked for.
	Requested bool
}

// PhaseMaster is the phase of a container that runs a job's master, whose
// settings are not those of its tasks.
const PhaseMaster = "AM"

// Proof is what the trace of an invalid event shows about the table.
type Proof uint8

// What a trace can show.
const (
	NoProof      Proof = iota
	PairAbsent         // the table has no arc for the pair
	TargetAbsent       // it has, and the hook returned a state outside the arc's targets
)

// Refusal is an event that the subject's machine rejected. State and Event are
// empty where an excerpt omits them.
type Refusal struct {
	State, Event string
	Proof        Proof
	Failure      *Failure
	// Echo marks a mention in another record. It counts only if the log lacks
	// the report itself.
	Echo bool
}

// Message words the refusal as its exception does.
func (r *Refusal) Message() string {
	switch {
	case r.Event == "":
		return "Invalid event"
	case r.State == "":
		return "Invalid event: " + r.Event
	}
	return "Invalid event: " + r.Event + " at " + r.State
}

// Crash is an exception thrown by a transition's hook. State and Event are
// empty where the log omits them.
type Crash struct {
	State, Event string
	// Fatal is set when the whole master died of it. The failure's phase then
	// names the thread, such as the dispatcher.
	Fatal   bool
	Failure *Failure
}

func (Hint) fact()     {}
func (*Move) fact()    {}
func (Name) fact()     {}
func (ChildOf) fact()  {}
func (*Place) fact()   {}
func (Attr) fact()     {}
func (Note) fact()     {}
func (Feeds) fact()    {}
func (Blame) fact()    {}
func (Outcome) fact()  {}
func (Version) fact()  {}
func (*Failure) fact() {}
func (*Refusal) fact() {}
func (*Crash) fact()   {}
