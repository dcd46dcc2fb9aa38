(defun v:rules ()
  (vcheck "没有新增对象" 0 (length (v:added "entity")))
  (vcheck "没有删除对象" (length (v:old-select "entity")) (length (v:select "entity"))))
