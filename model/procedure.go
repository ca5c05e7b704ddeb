package model

import "time"

// Kinds of HBase's entities.
const (
	KindProcedure Kind = "procedure"
	KindMaster    Kind = "master"
	KindRegion    Kind = "region"
)

// Keys of the attributes of procedures and regions.
const (
	AttrTable     = "table"
	AttrRegion    = "region"
	AttrServer    = "server"
	AttrProcedure = "procedure" // the last one that moved a region
)

// Topics of the notes on procedures and regions.
const (
	TopicStuck       = "stuck"        // the master itself said so
	TopicRetry       = "retry"        // a step failed, and will run again
	TopicBackOff     = "back-off"     // it sleeps before it goes on
	TopicLockWait    = "lock-wait"    // the text ends with the holder's id, if that is known
	TopicLockTaken   = "lock-taken"   // after a wait
	TopicUnreachable = "unreachable"  // its server does not answer
	TopicUndoFailed  = "undo-failed"  // a step of its rollback threw
	TopicUndoSkipped = "undo-skipped" // the master gave up on a step of its rollback, or on all
	TopicOrphaned    = "orphaned"     // it ran after its parent had ended
	TopicBypassed    = "bypassed"     // an operator forced it to end
	TopicCorrupt     = "corrupt"      // its record in the store is damaged
)

// Undoing precedes the name of a step in the state of a procedure that undoes it.
const Undoing = "FAILED:"

// LateLine is how long after a parent's closing line its child's can be logged.
const LateLine = time.Second
