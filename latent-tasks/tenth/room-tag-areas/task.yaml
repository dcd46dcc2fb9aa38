request: "Update the AREA attribute of each ROOMTAG block in model space with the area of the room it stands in, in square metres to two decimals with no unit. The room is the smallest closed polyline on layer A-ROOM that encloses the insertion point in plan. Leave a tag that is in no room as it is. The drawing is in millimetres."
run: (c:tagareas)
mayChange:
  - { action: modify, select: "insert[name=ROOMTAG]", props: [attributes] }
