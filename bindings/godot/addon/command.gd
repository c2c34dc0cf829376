class_name StrafelabCommand
extends RefCounted
## What a player asks for during one tick.

## The bits of [member held].
enum { JUMP = 1, CROUCH = 2, SPRINT = 4 }

## From -1, back, to 1. Do not normalise a diagonal.
var forward: float = 0.0
## From -1, left, to 1.
var side: float = 0.0
## As a camera's [code]rotation_degrees.x[/code]: up is positive.
var pitch_degrees: float = 0.0
## As a camera's [code]rotation_degrees.y[/code]: 0 faces -z, and 90 faces -x.
var yaw_degrees: float = 0.0
## The keys that are down.
var held: int = 0
